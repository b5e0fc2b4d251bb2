extractor:
  name: pipeline
  train_on: predicted
  trigger_reach: 1.0
  edge_reach: 0.8
deprojector:
  name: combinations
  threshold: [0.25, 0.3, 0.35, 0.4, 0.45]
  nested_threshold: [0.15, 0.2, 0.25, 0.3, 0.35]
