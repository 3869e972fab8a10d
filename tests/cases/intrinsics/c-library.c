/* Not CUDA, though CUDA has the same names. */
static int __ffs(unsigned long word) { return __builtin_ctzl(word); }
int umin(int a, int b);

int lowest(unsigned long word) { return umin(__ffs(word), 31); }
