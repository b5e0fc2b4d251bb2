"""What lies between a stage's candidates and their scores, in training and in prediction."""
