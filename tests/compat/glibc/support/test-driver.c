/* Stands in for glibc's test driver. Each test includes it after defining do_test(). */

int main(void)
{
    return do_test();
}
