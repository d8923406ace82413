"""Finding knots for a certificate. Nothing here is trusted: the checker tries each one."""
