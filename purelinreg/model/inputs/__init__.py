"""The one way in for data: from lists, arrays, frames and rows to blocks."""
