"""Plain numbers and strings as text, Markdown, LaTeX, HTML and SVG."""
