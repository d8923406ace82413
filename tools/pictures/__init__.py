"""Made-up screenshots, and the training of the networks that read real ones."""
