# Bind a role with deploy/s3/writer-policy.json to this account, or put keys in the Secret named logshelf.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: logshelf
  # On EKS, with IAM roles for service accounts:
  # annotations:
  #   eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/logshelf
