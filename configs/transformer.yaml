extractor:
  name: pipeline
  train_on: predicted
  near_miss: 0.02
deprojector:
  name: combinations
  threshold: [0.25, 0.3, 0.35, 0.4, 0.45]
  nested_threshold: [0.15, 0.2, 0.25, 0.3, 0.35]
classifier:
  loss: soft
  encoder_share: [0.15, 0.3, 0.45, 0.6]
encoder:
  name: transformer
  model: FacebookAI/roberta-base
