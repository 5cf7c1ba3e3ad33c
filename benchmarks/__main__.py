import sys
from argparse import ArgumentParser
from importlib import import_module
from pkgutil import iter_modules

import django

import benchmarks


def main() -> None:
    django.setup()
    names = [module.name for module in iter_modules(benchmarks.__path__) if module.name != "__main__"]
    modules = {name: module for name in names if hasattr(module := import_module(f"benchmarks.{name}"), "run")}
    parser = ArgumentParser(prog="manage.py benchmark")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(modules)}")
    chosen = parser.parse_args().names or list(modules)
    if unknown := set(chosen) - set(modules):
        parser.error(f"there is no benchmark {', '.join(unknown)}; choose from {', '.join(modules)}")
    missed = 0
    for name in chosen:
        print(f"{name}: {(modules[name].__doc__ or '').splitlines()[0]}", flush=True)
        for figure in modules[name].run():
            print(f"  {figure}", flush=True)
            missed += figure.is_missed
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
