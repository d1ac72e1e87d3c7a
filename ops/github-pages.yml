# Copy this to .github/workflows/. It freezes each new release tag, and deploys each push to main.
name: Site

on:
  push:
    branches: [main]
    tags: ['v[0-9]+.[0-9]+.[0-9]+']
  workflow_dispatch:

permissions:
  contents: write
  pages: write

concurrency: site

jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          ref: main
          fetch-depth: 0
          lfs: true
          submodules: recursive

      # Set up here whatever else the game's build needs.
      - name: Install Perennial
        env:
          SOURCE: ${{ vars.PERENNIAL_GIT_URL }}
        run: cargo install --locked --git "$SOURCE" perennial

      - name: Freeze and deploy
        run: |
          if [ "$GITHUB_REF_TYPE" = tag ]; then perennial archive "$GITHUB_REF_NAME" --replace; fi
          perennial archive --all
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          if [ -n "$(git status --porcelain archive)" ]; then
            git add archive
            git commit --message 'Freeze the new release'
            git pull --rebase origin main
            git push origin HEAD:main
          fi
          perennial deploy --branch gh-pages --push

      # A push with the workflow's own token does not start a Pages build.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
