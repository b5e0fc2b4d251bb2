# Björne et al. 2009: triggers, then edges, then rules. A list is searched on the devel set.
extractor:
  name: pipeline
  lambda: [0.4, 0.6, 0.8]
  beta: [0.45, 0.55, 0.65, 0.75, 0.85]
deprojector: rules
classifier:
  c: [0.012, 0.025, 0.05]
  epochs: 20
  feature_dropout: 0.1
  min_count: 1
