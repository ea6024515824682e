"""From scored answers to the figures and the recommendation. Claims never enter this package."""
