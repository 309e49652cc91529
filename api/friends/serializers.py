from rest_framework import serializers

from api.serializers import Input


class NewFriend(Input):
    username = serializers.CharField(max_length=200)
