"""`python3 -m battlemap`: the `battlemap` command, which in a checkout first installs itself."""

from battlemap.bootstrap import enter_environment

if __name__ == "__main__":
    enter_environment("battlemap")

    from battlemap.cli import main

    main(prog_name="battlemap")
