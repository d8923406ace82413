"""What people see: terminal text, plots and the HTML replay."""
