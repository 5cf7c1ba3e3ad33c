from zatre_site.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Runs the benchmarks, or those that are named, and prints each figure beside its target."
    module = "benchmarks"
