# Every night, takes a mirror of the Master Sheet and checks it. It never writes to the sheet.
#
# Save this as .github/workflows/sheetsync.yml in a PRIVATE repository: whoever can see the
# repository can download the mirrors. Under Settings > Secrets and variables > Actions, add:
#
#   secret    GOOGLE_KEY        the whole text of the service account's key file
#   variable  SHEETSYNC_SOURCE  where sheetsync is, as git+https://... and ideally @a-commit
#   variable  MASTER_SHEET      the Master Sheet's link
#   variable  SIGN_UP_SHEET     the sign-up sheet's link, if there is one
name: Mirror and check the Master Sheet

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

permissions: {}

jobs:
  mirror-and-check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      MASTER_SHEET: ${{ vars.MASTER_SHEET }}
      SIGN_UP_SHEET: ${{ vars.SIGN_UP_SHEET }}
    steps:
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"

      - name: Install sheetsync
        env:
          SOURCE: ${{ vars.SHEETSYNC_SOURCE }}
        run: python -m pip install "$SOURCE"

      - name: Put the key in a file
        env:
          GOOGLE_KEY: ${{ secrets.GOOGLE_KEY }}
        run: |
          umask 077
          printf '%s' "$GOOGLE_KEY" > "$RUNNER_TEMP/key.json"
          echo "GOOGLE_APPLICATION_CREDENTIALS=$RUNNER_TEMP/key.json" >> "$GITHUB_ENV"

      # Before the check, so that a sheet with errors is still copied.
      - name: Take a mirror
        run: sheetsync mirror "$MASTER_SHEET" mirror.xlsx ${SIGN_UP_SHEET:+--signup "$SIGN_UP_SHEET"}

      - uses: actions/upload-artifact@v7
        with:
          name: master-sheet
          path: mirror.xlsx
          retention-days: 90

      - name: Check
        run: sheetsync check "$MASTER_SHEET" --read-only ${SIGN_UP_SHEET:+--signup "$SIGN_UP_SHEET"}
