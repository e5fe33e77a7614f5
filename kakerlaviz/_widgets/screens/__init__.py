"""The screens that serve every game: lesson, play, review and exercise."""
