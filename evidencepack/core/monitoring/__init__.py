"""Whether the winner still performs as it did at the award. docs/monitoring.md gives the method."""
