"""What listens when PORT is set: health, metrics, and Google's web flow."""
