"""The pack as data: what is printed, attached to the PDF and checked by an auditor."""
