from p2parena_cli.main import main

# The guard matters: `simulate` starts worker processes, which import this module again.
if __name__ == "__main__":
    main()
