from evidencepack.cli.main import main

main()
