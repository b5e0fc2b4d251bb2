"""From an analysed batch to its projected graph, and the stages that follow deprojection."""
