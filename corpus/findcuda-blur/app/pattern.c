void fill_stripes(float *samples, int count) {
    for (int i = 0; i < count; i++)
        samples[i] = (float)(i / 8 % 2);
}
