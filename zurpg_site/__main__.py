from zurpg_site.server.cli import main

main()
