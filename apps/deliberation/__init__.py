"""The committee's comments on the draft, and its approvals and dissent."""
