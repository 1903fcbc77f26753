"""`db check`: all that askback derives is derived anew, compared with what is stored, and put right."""
