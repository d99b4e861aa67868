from zurpg_site.cli import main

main()
