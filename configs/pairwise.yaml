# Liu et al. 2013: trigger and theme in one decision. A list is searched on the devel set.
extractor:
  name: pairwise
  beta: [0.3, 0.5, 0.8]
  regulation_beta: [0.2, 0.3, 0.45]
  second_beta: [0.25, 0.4, 0.6]
deprojector: rules
classifier:
  loss: one-vs-rest
