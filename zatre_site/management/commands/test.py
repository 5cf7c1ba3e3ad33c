from zatre_site.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Runs the tests: with --quick only the fast ones, with --postgres on PostgreSQL. The rest goes to pytest."
    module = "pytest"
    own_arguments = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")

    def run_from_argv(self, argv: list[str]) -> None:
        if "--postgres" in argv:
            self.module = "tests.on_postgres"
        super().run_from_argv([word for word in argv if word != "--postgres"])
