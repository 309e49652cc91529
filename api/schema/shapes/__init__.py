"""The shapes of answers. They only describe: views build their output directly, for speed."""
