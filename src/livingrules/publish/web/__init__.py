"""The web edition: one HTML file that holds every answer that its script can show."""
