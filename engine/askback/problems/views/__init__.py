"""What the page of `askback serve` shows beyond the commands' results. `front.Views` has the calls."""
