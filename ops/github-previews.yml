# Copy this to .github/workflows/, beside github-pages.yml. It publishes each pull request at /preview/pr-NUMBER/,
# and takes that away when the pull request is closed.
#
# A preview runs on the site's origin, where its code can read and change players' saves. So it is only for code that
# you trust: a pull request from a fork gets no preview, and its code is never run here. To preview one that you have
# read, push it to a branch of this repository. Never change the event to pull_request_target, which has a token.
name: Preview

on:
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions: {}

# Not the group of github-pages.yml, or a preview could cancel a release that is waiting.
concurrency: preview-${{ github.event.number }}

jobs:
  preview:
    if: github.event.pull_request.head.repo.full_name == github.repository && github.event.pull_request.user.type != 'Bot'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.action == 'closed' && 'main' || github.ref }}
          fetch-depth: 0
          lfs: true
          submodules: recursive
          # The build could read a token in .git/config. Perennial keeps GH_TOKEN from it.
          persist-credentials: false

      # Put the owner of Perennial's repository here. Then set up whatever else the game's build needs.
      - uses: OWNER/perennial@perennial-0.1.0

      # The second try is for when another run has pushed first.
      - name: Deploy or drop the preview
        env:
          GH_TOKEN: ${{ github.token }}
          FLAG: ${{ github.event.action == 'closed' && '--drop' || '--preview' }}
          NAME: pr-${{ github.event.number }}
        run: |
          git config --global credential.helper '!gh auth git-credential'
          deploy() { perennial deploy --branch gh-pages --push "$FLAG" "$NAME"; }
          deploy || deploy

      # A push with the workflow's own token does not start a Pages build.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
