"""Full Thrust: weapons, screens and hulls."""
