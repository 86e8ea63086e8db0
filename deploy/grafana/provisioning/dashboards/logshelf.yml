apiVersion: 1

providers:
  - name: logshelf
    type: file
    options:
      path: $DASHBOARD_FOLDER
