# The best system with only sparse linear classifiers. A list is searched on the devel set.
extractor:
  name: pipeline
  near_miss: 0.02
deprojector:
  name: combinations
  threshold: [0.2, 0.25, 0.3, 0.35, 0.4]
  nested_threshold: [0.15, 0.2, 0.25, 0.3, 0.35]
classifier:
  loss: soft
stages:
  certain_combination:
    loss: multiclass
