ROLES = """
METHOD PATH           anonymous stranger seated narrow suspended moderator
GET    ./             200       200      200    200    403s      200
GET    openapi.json/  200       200      200    200    403s      200
"""
