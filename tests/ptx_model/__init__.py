"""What each PTX instruction computes, written from the PTX ISA and sharing nothing with the support headers."""
