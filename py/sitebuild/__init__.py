"""The steps that turn the checkout into a static site. Not part of the wheel."""
