"""What the fault simulator adds for friendly tables: people, their absences, and what is promised to them."""
