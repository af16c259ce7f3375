"""The term that an English answer gives: what is said, in what role, with what stance."""
