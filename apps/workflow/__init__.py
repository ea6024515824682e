"""Steps that span apps: invitations and changes of phase."""
