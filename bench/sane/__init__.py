"""The experiment of Desai and Miikkulainen, and two outside checks of our SANE."""
