"""`/schedule` and `/remind`, and the hello that offers a server its first schedule."""
