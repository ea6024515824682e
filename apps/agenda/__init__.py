"""What is done, what waits for each person, and what is blocked and why."""
