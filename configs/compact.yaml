# linear.yaml with the built-in encoder.
extractor:
  name: pipeline
  near_miss: 0.02
deprojector:
  name: combinations
  threshold: [0.2, 0.25, 0.3, 0.35, 0.4]
  nested_threshold: [0.15, 0.2, 0.25, 0.3, 0.35]
classifier:
  loss: soft
  encoder_share: [0.25, 0.4, 0.55]
stages:
  certain_combination:
    loss: multiclass
  combination:
    encoder_share: [0.1, 0.2, 0.35]
encoder: compact
