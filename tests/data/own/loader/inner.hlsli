double inner(double x)
{
    return 3.0L / x;
}
