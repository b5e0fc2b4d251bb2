# The shipped model and its teachers. shipped.py adds the encoder of each.
extractor:
  name: pipeline
  near_miss: 0.02
deprojector:
  name: combinations
  threshold: [0.2, 0.25, 0.3, 0.35, 0.4]
  nested_threshold: [0.15, 0.2, 0.25, 0.3, 0.35]
classifier:
  loss: soft
  encoder_share: [0.25, 0.4, 0.55, 0.7]
stages:
  combination:
    encoder_share: [0.1, 0.2, 0.35]
corpus:
  # As in the 2009 and 2011 tasks, a kinase causes a regulation of the phosphorylation.
  lift_causes: {Phosphorylation: Positive_regulation}
  # The 2013 corpus has twelve such events in all, too few to learn from.
  drop_types: [Protein_modification, Ubiquitination]
