"""What a question asks for, and which words of a sentence answer it. Nothing here knows a corpus."""
