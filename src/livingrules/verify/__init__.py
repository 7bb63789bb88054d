"""What each change must look like on paper, and whether a PDF has it."""
