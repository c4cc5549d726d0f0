"""Cases on seeded synthetic data, which need nothing from outside."""
