"""The crew's destination, the way there, and the one press that takes it a leg further. All house."""
