# Bind a role that may use the bucket to this account, or put keys in the Secret named logshelf.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: logshelf
