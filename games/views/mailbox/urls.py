from django.urls import path

from games.views.mailbox import pages

urlpatterns = [
    path("", pages.mailbox, name="mailbox"),
    path("<int:number>/", pages.mail, name="mailbox_mail"),
    path("<int:number>/html/", pages.mail_html, name="mailbox_html"),
    path("<int:number>/replied/<int:since>/", pages.wait, name="mailbox_wait"),
    path("<int:number>/since/<int:since>/", pages.mail, name="mailbox_answer"),
]
