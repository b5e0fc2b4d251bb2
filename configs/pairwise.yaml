extractor:
  name: pairwise
  beta: [0.3, 0.5, 0.8]
  regulation_beta: [0.3, 0.5, 0.8]
  second_beta: [0.4, 0.7, 1]
deprojector: rules
classifier:
  loss: one-vs-rest
