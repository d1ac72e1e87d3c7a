# Copy this to .github/workflows/. It freezes new releases, and publishes the newest one with them.
name: Site

on:
  push:
    branches: [main]
    tags: ['**']
  workflow_dispatch:

permissions:
  contents: write
  pages: write

# GitHub cancels a run that is waiting when a later one arrives. So no step depends on what
# started its run: each run does all that is still to be done.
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
          token: ${{ secrets.ARCHIVE_TOKEN || github.token }}
          # Old tags' builds could read a token in .git/config. Perennial keeps GH_TOKEN from them.
          persist-credentials: false

      # Put the owner of Perennial's repository here. Then set up whatever else the game's build needs.
      - uses: OWNER/perennial@perennial-0.1.0

      - name: Set up git
        run: |
          git config --global user.name 'github-actions[bot]'
          git config --global user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git config --global credential.helper '!gh auth git-credential'

      - name: Freeze new releases
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          perennial archive --all --replace || echo '::warning::A release could not be frozen, and the site goes on without it.'

      # An archive in a submodule or a second repository is pushed there, with the secret ARCHIVE_TOKEN.
      - name: Commit the archive
        env:
          GH_TOKEN: ${{ github.token }}
          ARCHIVE_TOKEN: ${{ secrets.ARCHIVE_TOKEN }}
        run: |
          publish() {
            if [ -n "$(git status --porcelain -- "$1")" ]; then
              git add -- "$1"
              git commit --message 'Freeze new releases'
              git pull --rebase origin main
              git push origin HEAD:main
            fi
          }
          archive=$(perennial list --folder)
          if [ -e "$archive/.git" ]; then
            (cd "$archive"; GH_TOKEN=$ARCHIVE_TOKEN publish .)
          fi
          case $archive in */../*) ;; *) publish "$archive" ;; esac

      # Without --latest-tag, today's game is main as it stands, released or not.
      # The second try is for when a preview has been pushed first.
      - name: Deploy
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          deploy() { perennial deploy --branch gh-pages --push --latest-tag; }
          deploy || deploy

      # A push with the workflow's own token does not start a Pages build.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
